#include "api/server.h"

#include <fmt/core.h>

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/detached.hpp>
#include <boost/asio/redirect_error.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/thread_pool.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <boost/beast/core.hpp>
#include <boost/beast/http.hpp>
#include <boost/beast/ssl.hpp>
#include <thread>

#include "api/target.h"

namespace groundswell::api {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
namespace http = beast::http;
using namespace std::chrono_literals;
using asio::awaitable;
using asio::use_awaitable;
using asio::ip::tcp;

constexpr auto kHeaderTime = 15s;  // Also how long a connection may be idle.
constexpr auto kBodyTime = 60s;
constexpr auto kWriteTime = 30s;
constexpr auto kStreamPause = 100ms;
constexpr std::size_t kBlockingThreads = 3;
constexpr std::size_t kSmallBody = 64 << 10;  // Never refused for want of room.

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
  Planner planner;
  std::size_t connections = 0;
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
    // Closing with unread input would reset the connection, and the client might lose the answer.
    Socket().socket().shutdown(tcp::socket::shutdown_send);
    Socket().expires_after(2s);
    while (true) co_await Socket().async_read_some(buffer_.prepare(kSmallBody), use_awaitable);
  }

 private:
  using Parser = http::request_parser<http::string_body>;

  beast::tcp_stream& Socket() { return beast::get_lowest_layer(stream_); }

  awaitable<Response> Receive() {
    keep_alive_ = head_only_ = false;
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
    if (shared_.connections > Server::kMostConnections)
      co_return Problem(503, "there are too many connections");
    Request request{.method = head_only_ ? "GET" : std::string(message.method_string()),
                    .target = std::string(message.target())};
    if (!ParseTarget(request))
      co_return Problem(400, "the path and query must be percent-encoded UTF-8");
    for (const auto& field : message) {
      std::string name(field.name_string());
      for (char& c : name) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
      request.headers.emplace(std::move(name), field.value());
    }

    const Plan plan = shared_.planner(request);
    const bool reads_body = !parser.is_done() && plan.largest_body > 0;
    const std::size_t size = reads_body ? parser.content_length().value_or(0) : 0;
    if (size > plan.largest_body) {
      co_return Problem(
          413, fmt::format("the body is over {} bytes; send it in parts", plan.largest_body));
    }
    Claim claim(shared_.body_bytes, 0);
    if (reads_body) {
      parser.body_limit(plan.largest_body);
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
    if (beast::iequals(parser.get()[http::field::expect], "100-continue")) {
      const http::response<http::empty_body> go_on(http::status::continue_, 11);
      co_await http::async_write(stream_, go_on, use_awaitable);
    }
    buffer_.reserve(kSmallBody);  // Beast otherwise reads 512 bytes at a time.
    while (!parser.is_done()) {
      co_await http::async_read_some(stream_, buffer_, parser, use_awaitable);
      const std::size_t size = parser.get().body().size();
      claim.Resize(size);
      if (size > kSmallBody && shared_.body_bytes > Server::kMostBodyBytes) co_return false;
    }
    co_return true;
  }

  awaitable<void> Send(Response response) {
    keep_alive_ = keep_alive_ && !response.stream;
    http::response<http::string_body> message;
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

  Stream& stream_;
  Shared& shared_;
  beast::flat_buffer buffer_;
  bool keep_alive_ = false;
  bool head_only_ = false;
};

class BeastServer : public Server {
 public:
  // Throws boost::system::system_error.
  void Bind(const ServerOptions& options) {
    const auto found = tcp::resolver(network_).resolve(options.host, std::to_string(options.port));
    const auto v4 = std::find_if(found.begin(), found.end(), [](const auto& each) {
      return each.endpoint().address().is_v4();
    });
    acceptor_ = tcp::acceptor(network_, (v4 == found.end() ? found.begin() : v4)->endpoint());
  }

  // Throws boost::system::system_error.
  void UseTls(const ServerOptions& options) {
    tls_.emplace(asio::ssl::context::tls_server);
    SSL_CTX_set_min_proto_version(tls_->native_handle(), TLS1_2_VERSION);
    tls_->use_certificate_chain_file(options.tls_certificate);
    tls_->use_private_key_file(options.tls_key, asio::ssl::context::pem);
  }

  ~BeastServer() override {
    network_.stop();
    if (thread_.joinable()) thread_.join();
    shared_.blocking.join();
  }

  void Start(Planner planner) override {
    shared_.planner = std::move(planner);
    asio::co_spawn(network_, Accept(), asio::detached);
    thread_ = std::thread([this] { network_.run(); });
  }

  [[nodiscard]] std::string url() const override {
    const tcp::endpoint endpoint = acceptor_.local_endpoint();
    const std::string address = endpoint.address().to_string();
    return fmt::format("{}://{}:{}", tls_ ? "https" : "http",
                       endpoint.address().is_v6() ? "[" + address + "]" : address, endpoint.port());
  }

 private:
  awaitable<void> Accept() {
    constexpr std::size_t kMostBeingRefused = 128;
    asio::steady_timer pause(network_);
    while (true) {
      tcp::socket socket(network_);
      beast::error_code error;
      auto noting_error = asio::redirect_error(use_awaitable, error);
      co_await acceptor_.async_accept(socket, noting_error);
      if (error) {  // Such as having no file descriptor left.
        pause.expires_after(100ms);
        co_await pause.async_wait(use_awaitable);
      } else if (shared_.connections < kMostConnections + kMostBeingRefused) {
        asio::co_spawn(network_, Serve(std::move(socket)), asio::detached);
      }
    }
  }

  awaitable<void> Serve(tcp::socket socket) {
    const Claim claim(shared_.connections, 1);
    socket.set_option(tcp::no_delay(true));
    beast::tcp_stream plain(std::move(socket));
    if (!tls_) {
      Connection connection(plain, shared_);
      co_await connection.Run();
      co_return;
    }
    plain.expires_after(kHeaderTime);
    beast::ssl_stream<beast::tcp_stream> secure(std::move(plain), *tls_);
    co_await secure.async_handshake(asio::ssl::stream_base::server, use_awaitable);
    Connection connection(secure, shared_);
    co_await connection.Run();
  }

  Shared shared_;  // Outlives the connections, which end with `network_`.
  std::optional<asio::ssl::context> tls_;
  asio::io_context network_{1};
  tcp::acceptor acceptor_{network_};
  std::thread thread_;
};

}  // namespace

Result<std::unique_ptr<Server>> Server::Listen(const ServerOptions& options) {
  auto server = std::make_unique<BeastServer>();
  try {
    if (!options.tls_certificate.empty() || !options.tls_key.empty()) server->UseTls(options);
  } catch (const boost::system::system_error& failure) {
    return Error{
        Code::kInvalidConfig,
        fmt::format("tls_certificate and tls_key must name a matching pair of PEM files: {}",
                    failure.what())};
  }
  try {
    server->Bind(options);
  } catch (const boost::system::system_error& failure) {
    return Error{Code::kUnavailable,
                 fmt::format("cannot listen on {}:{}: {}; choose another address with --listen",
                             options.host, options.port, failure.code().message())};
  }
  return server;
}

bool IsLoopback(std::string_view host) {
  beast::error_code not_an_address;
  return beast::iequals({host.data(), host.size()}, "localhost") ||
         asio::ip::make_address(host, not_an_address).is_loopback();
}

}  // namespace groundswell::api
