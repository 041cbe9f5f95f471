#include "clients/websocket.h"

#include <fmt/core.h>

#include <array>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ssl.hpp>
#include <boost/beast/core/tcp_stream.hpp>
#include <boost/beast/websocket/ssl.hpp>
#include <boost/beast/websocket/stream.hpp>
#include <boost/url/parse.hpp>
#include <boost/url/url_view.hpp>
#include <functional>

#include "clients/http_client.h"
#include "clients/proxy.h"
#include "core/raw_batch.h"

namespace groundswell::clients {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
using namespace std::chrono_literals;
using ErrorCode = boost::system::error_code;
using Tls = asio::ssl::stream<beast::tcp_stream>;

constexpr auto kStepTimeout = 10s;
constexpr auto kIdleTimeout = 30s;

template <typename Transport>
class Connection final : public WebSocket {
 public:
  static constexpr bool kSecure = std::is_same_v<Transport, Tls>;

  Status Open(const boost::urls::url_view& url, const std::string& token) {
    const std::string host = url.host_address();
    const std::string port = url.has_port() ? std::string(url.port()) : kSecure ? "443" : "80";
    if constexpr (kSecure) {
      tls_.set_default_verify_paths();
      SSL_CTX_set_min_proto_version(tls_.native_handle(), TLS1_2_VERSION);
      stream_.emplace(io_, tls_);
    } else {
      stream_.emplace(io_);
    }
    beast::tcp_stream& tcp = beast::get_lowest_layer(*stream_);
    ASSIGN_OR_RETURN(const int socket,
                     ConnectTcp(std::string(url.encoded_host()) + ":" + port, kSecure));
    tcp.socket().assign(asio::ip::tcp::v4(), socket);  // Nothing here asks for its family.
    if constexpr (kSecure) {
      Tls& tls = stream_->next_layer();
      tls.set_verify_mode(asio::ssl::verify_peer);
      tls.set_verify_callback(asio::ssl::host_name_verification(host));
      SSL_set_tlsext_host_name(tls.native_handle(), host.c_str());
      tcp.expires_after(kStepTimeout);
      tls.async_handshake(Tls::client, [this](ErrorCode result) { outcome_ = result; });
      RETURN_IF_ERROR(Await("no TLS"));
    }
    tcp.expires_never();
    stream_->set_option(beast::websocket::stream_base::timeout{kStepTimeout, kIdleTimeout, true});
    stream_->read_message_max(0);
    const std::string target = fmt::format("{}{}", url.encoded_path().empty() ? "/" : "",
                                           std::string(url.encoded_target()));
    stream_->set_option(
        beast::websocket::stream_base::decorator([token](beast::websocket::request_type& request) {
          request.set(beast::http::field::user_agent, "groundswell");
          if (!token.empty()) request.set(beast::http::field::authorization, "Bearer " + token);
        }));
    beast::websocket::response_type answer;
    stream_->async_handshake(answer, std::string(url.encoded_host_and_port()), target,
                             [this](ErrorCode result) { outcome_ = result; });
    Status opened = Await("no WebSocket");
    const auto status = static_cast<int>(answer.result_int());
    if (opened.ok() || status < 300) return opened;
    return FailureOf({.status = status, .body = answer.body()});
  }

  Result<std::optional<std::string>> Read(Duration patience) override {
    const auto deadline = std::chrono::steady_clock::now() + patience;
    while (true) {
      if (!std::exchange(reading_, true)) {
        stream_->async_read_some(asio::buffer(block_), [this](ErrorCode result, std::size_t size) {
          AppendBounded(message_, {block_.data(), size});
          outcome_ = result;
        });
      }
      io_.restart();
      while (!outcome_ && io_.run_one_until(deadline) > 0) continue;
      if (!outcome_) return std::nullopt;
      reading_ = false;
      RETURN_IF_ERROR(Await("the connection ended"));
      if (stream_->is_message_done()) return std::exchange(message_, {});
    }
  }

 private:
  static Error Failure(std::string_view what, ErrorCode error) {
    return {Code::kUnavailable, fmt::format("{}: {}", what, error.message())};
  }

  Status Await(std::string_view failure) {
    io_.restart();
    while (!outcome_) CHECK(io_.run_one() > 0);
    const ErrorCode error = *std::exchange(outcome_, std::nullopt);
    return error ? Failure(failure, error) : Status();
  }

  asio::io_context io_{1};
  asio::ssl::context tls_{asio::ssl::context::tls_client};
  std::optional<beast::websocket::stream<Transport, /*deflateSupported=*/false>> stream_;
  std::optional<ErrorCode> outcome_;  // Of the one operation under way.
  bool reading_ = false;
  std::array<char, 64 << 10> block_{};
  std::string message_;
};

template <typename Transport>
Result<std::unique_ptr<WebSocket>> Open(const boost::urls::url_view& url,
                                        const std::string& token) {
  auto connection = std::make_unique<Connection<Transport>>();
  RETURN_IF_ERROR(connection->Open(url, token));
  return connection;
}

}  // namespace

Result<std::unique_ptr<WebSocket>> WebSocket::Connect(const std::string& address,
                                                      const std::string& bearer_token) {
  const auto url = boost::urls::parse_uri(address);
  if (url && url->scheme() == "wss") return Open<Tls>(*url, bearer_token);
  if (url && url->scheme() == "ws") return Open<beast::tcp_stream>(*url, bearer_token);
  return Error{Code::kInvalidConfig, "expected an address that starts with wss:// or ws://"};
}

}  // namespace groundswell::clients
