#pragma once
#include <absl/strings/ascii.h>
#include <fmt/core.h>

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/redirect_error.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/thread_pool.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <boost/beast/core.hpp>
#include <boost/beast/http.hpp>

#include "api/server.h"
#include "api/target.h"

// One client's requests and their answers. Beast is slow to compile, so only server.cc has this.
namespace groundswell::api {

namespace asio = boost::asio;
namespace beast = boost::beast;
namespace http = beast::http;
using namespace std::chrono_literals;
using asio::awaitable;
using asio::use_awaitable;
using asio::ip::tcp;

inline constexpr auto kHeaderTime = 15s;  // Also how long a connection may be idle.
inline constexpr auto kBodyTime = 60s;
inline constexpr auto kWriteTime = 30s;
inline constexpr auto kCloseTime = 2s;
inline constexpr auto kStreamPause = 100ms;
inline constexpr std::size_t kBlockingThreads = 3;
inline constexpr std::size_t kSmallBody = 64 << 10;  // Never refused for want of room.
// Beast's header_limit does not cover the size lines and the trailer of a chunked body, so only
// this bounds them. It must stay under 64 KiB: Beast throws out of io_context::run on a longer
// field.
inline constexpr std::size_t kBufferBytes = 48 << 10;

// Adds to a total for as long as it lives.
class Claim {
 public:
  Claim(std::size_t& total, std::size_t amount) : total_(total), amount_(amount) {
    total_ += amount_;
  }
  Claim(const Claim&) = delete;
  Claim& operator=(const Claim&) = delete;
  ~Claim() { total_ -= amount_; }

  void Resize(std::size_t amount) { total_ = total_ - std::exchange(amount_, amount) + amount; }

 private:
  std::size_t& total_;
  std::size_t amount_;
};

// What connections share. The totals belong to the network's thread.
struct Shared {
  Handler handler;
  std::size_t most_body_bytes = 0;
  std::size_t connections = 0;
  std::size_t streams = 0;
  std::size_t body_bytes = 0;
  asio::thread_pool blocking{kBlockingThreads};
};

// Any failure of the network leaves by exception, which ends the connection.
template <typename Stream>
class Connection {
 public:
  Connection(Stream& stream, Shared& shared) : stream_(stream), shared_(shared) {}

  awaitable<void> Run() {
    do {
      Response response = co_await Receive();
      co_await Send(std::move(response));
    } while (keep_alive_);
    co_await Close();
  }

 private:
  using Parser = http::request_parser<http::string_body>;

  beast::tcp_stream& Socket() { return beast::get_lowest_layer(stream_); }

  awaitable<Response> Receive() {
    keep_alive_ = head_only_ = false;
    version_ = 11;
    Parser parser;
    parser.header_limit(Server::kLargestHeader);
    parser.body_limit(std::numeric_limits<std::uint64_t>::max());
    Socket().expires_after(kHeaderTime);
    try {
      co_await http::async_read_header(stream_, buffer_, parser, use_awaitable);
      co_return co_await Answer(parser);
    } catch (const boost::system::system_error& failure) {
      const beast::error_code code = failure.code();
      if (code == http::error::header_limit) co_return Problem(431, "the headers are over 16 KiB");
      if (code == http::error::buffer_overflow)
        co_return Problem(431, "a chunk's size line or the trailer is over 48 KiB");
      if (code == http::error::body_limit)
        co_return Problem(413, "the body is too large for this route");
      if (code == http::error::end_of_stream ||
          code.category() != make_error_code(http::error::bad_target).category())
        throw;
      co_return Problem(400, "this is not HTTP: " + code.message());
    }
  }

  awaitable<Response> Answer(Parser& parser) {
    const auto& message = parser.get();
    head_only_ = message.method() == http::verb::head;
    version_ = message.version();
    if (shared_.connections - shared_.streams > Server::kMostConnections &&
        message.target() != "/healthz")
      co_return Problem(503, "there are too many connections");
    Request request{.method = head_only_ ? "GET" : std::string(message.method_string()),
                    .target = std::string(message.target())};
    if (!ParseTarget(request))
      co_return Problem(400, "the path and query must be percent-encoded UTF-8");
    for (const auto& field : message) {
      std::string name(field.name_string());
      absl::AsciiStrToLower(&name);
      request.headers.emplace(std::move(name), field.value());
    }

    const Plan plan = shared_.handler.plan(request);
    const bool reads_body = !parser.is_done() && plan.largest_body > 0;
    const std::size_t size = reads_body ? parser.content_length().value_or(0) : 0;
    if (size > plan.largest_body) {
      co_return Problem(
          413, fmt::format("the body is over {} bytes; send it in parts", plan.largest_body));
    }
    // A body takes up to four times its size while it is decoded and stored.
    const std::size_t fits = shared_.most_body_bytes / 4;
    if (size > fits) {
      co_return Problem(413, fmt::format("a body of {} bytes needs a memory_budget of {}MiB; send "
                                         "parts of up to {} bytes",
                                         size, (32 * size >> 20U) + 1, fits));
    }
    Claim claim(shared_.body_bytes, 0);
    if (reads_body) {
      parser.body_limit(std::min(plan.largest_body, fits));
      const bool is_whole = co_await ReadBody(parser, claim);
      if (!is_whole)
        co_return Problem(429, "too many large bodies are arriving; send this one again shortly");
      request.body = std::move(parser.get().body());
    }
    keep_alive_ = parser.is_done() && parser.keep_alive();
    if (!plan.blocks) co_return plan.answer(request);
    const auto answer = [&]() -> awaitable<Response> { co_return plan.answer(request); };
    co_return co_await asio::co_spawn(shared_.blocking, answer(), use_awaitable);
  }

  // Only bytes that have come are claimed, so a stuck upload takes no room from others.
  awaitable<bool> ReadBody(Parser& parser, Claim& claim) {
    Socket().expires_after(kBodyTime);
    if (version_ == 11 && beast::iequals(parser.get()[http::field::expect], "100-continue")) {
      const http::response<http::empty_body> go_on(http::status::continue_, 11);
      co_await http::async_write(stream_, go_on, use_awaitable);
    }
    buffer_.reserve(kBufferBytes);  // Beast otherwise reads 512 bytes at a time.
    while (!parser.is_done()) {
      co_await http::async_read_some(stream_, buffer_, parser, use_awaitable);
      const std::size_t size = parser.get().body().size();
      claim.Resize(size);
      if (size > kSmallBody && shared_.body_bytes > shared_.most_body_bytes) co_return false;
    }
    co_return true;
  }

  awaitable<void> Send(Response response) {
    keep_alive_ = keep_alive_ && !response.stream;
    if (response.stream && shared_.streams >= Server::kMostStreams)
      response = Problem(503, "there are too many event streams");
    const Claim claim(shared_.streams, response.stream ? 1 : 0);
    shared_.handler.count(response.status);
    http::response<http::string_body> message;
    message.version(version_);  // It decides how keep_alive is written.
    message.result(response.status);
    message.keep_alive(keep_alive_);
    if (!response.content_type.empty())
      message.set(http::field::content_type, response.content_type);
    message.set("X-Content-Type-Options", "nosniff");
    for (const auto& [name, value] : response.headers) message.insert(name, value);
    const bool has_body = response.status != 204 && response.status != 304;
    if (has_body && !response.stream) message.content_length(response.body.size());
    if (!head_only_) message.body() = std::move(response.body);
    Socket().expires_after(kWriteTime);
    co_await http::async_write(stream_, message, use_awaitable);
    if (response.stream && !head_only_) co_await SendStream(response.stream);
  }

  // It ends with the connection, and is read only as fast as the client takes it.
  awaitable<void> SendStream(const Response::Stream& next) {
    asio::steady_timer pause(stream_.get_executor());
    while (const std::optional<std::string> bytes = next()) {
      Socket().expires_after(kWriteTime);
      if (!bytes->empty()) co_await asio::async_write(stream_, asio::buffer(*bytes), use_awaitable);
      pause.expires_after(bytes->empty() ? kStreamPause : 0ms);
      co_await pause.async_wait(use_awaitable);
    }
  }

  // Closing with unread input would reset the connection, and the client might lose the answer.
  awaitable<void> Close() {
    Socket().expires_after(kCloseTime);
    if constexpr (!std::is_same_v<Stream, beast::tcp_stream>) {
      beast::error_code ignored;  // Many clients hang up without a TLS goodbye of their own.
      auto ignoring_errors = asio::redirect_error(use_awaitable, ignored);
      co_await stream_.async_shutdown(ignoring_errors);
    }
    Socket().socket().shutdown(tcp::socket::shutdown_send);
    buffer_.clear();
    while (true) co_await Socket().async_read_some(buffer_.prepare(kBufferBytes), use_awaitable);
  }

  Stream& stream_;
  Shared& shared_;
  beast::flat_buffer buffer_{kBufferBytes};
  unsigned version_ = 11;
  bool keep_alive_ = false;
  bool head_only_ = false;
};

}  // namespace groundswell::api
