#include "api/server.h"

#include <fmt/core.h>

#include <boost/asio/detached.hpp>
#include <boost/beast/ssl.hpp>
#include <thread>

#include "api/connection.h"

namespace groundswell::api {
namespace {

// Throws boost::system::system_error.
std::optional<asio::ssl::context> MakeTls(const ServerOptions& options) {
  if (options.tls_certificate.empty() && options.tls_key.empty()) return std::nullopt;
  asio::ssl::context tls(asio::ssl::context::tls_server);
  SSL_CTX_set_min_proto_version(tls.native_handle(), TLS1_2_VERSION);
  // OpenSSL would otherwise wait for a passphrase on the terminal.
  tls.set_password_callback([](auto, auto) { return std::string(); });
  tls.use_certificate_chain_file(options.tls_certificate);
  tls.use_private_key_file(options.tls_key, asio::ssl::context::pem);
  // Loading compares the two only if they are of one algorithm.
  if (SSL_CTX_check_private_key(tls.native_handle()) != 1)
    throw boost::system::system_error(make_error_code(asio::error::invalid_argument));
  return tls;
}

Result<std::optional<asio::ssl::context>> LoadTls(const ServerOptions& options) {
  try {
    return MakeTls(options);
  } catch (const boost::system::system_error& failure) {
    return Error{Code::kInvalidConfig,
                 fmt::format("tls_certificate and tls_key must name a matching pair of PEM files, "
                             "with no passphrase: {}",
                             failure.code().message())};
  }
}

class BeastServer : public Server {
 public:
  BeastServer(std::optional<asio::ssl::context> tls, std::size_t most_body_bytes)
      : shared_{.most_body_bytes = most_body_bytes}, tls_(std::move(tls)) {}

  // Throws boost::system::system_error.
  void Bind(const ServerOptions& options) {
    const auto found = tcp::resolver(network_).resolve(options.host, std::to_string(options.port));
    const auto v4 = std::find_if(found.begin(), found.end(), [](const auto& each) {
      return each.endpoint().address().is_v4();
    });
    acceptor_ = tcp::acceptor(network_, (v4 == found.end() ? found.begin() : v4)->endpoint());
  }

  ~BeastServer() override {
    network_.stop();
    if (thread_.joinable()) thread_.join();
    shared_.blocking.join();
  }

  void Start(Handler handler) override {
    shared_.handler = std::move(handler);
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
      } else if (shared_.connections - shared_.streams < kMostConnections + kMostBeingRefused) {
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
  ASSIGN_OR_RETURN(auto tls, LoadTls(options));
  auto server = std::make_unique<BeastServer>(std::move(tls), options.most_body_bytes);
  try {
    server->Bind(options);
  } catch (const boost::system::system_error& failure) {
    return Error{Code::kUnavailable,
                 fmt::format("cannot listen on {}:{}: {}; choose another address with --listen",
                             options.host, options.port, failure.code().message())};
  }
  return server;
}

Status CheckTls(const ServerOptions& options) {
  RETURN_IF_ERROR(LoadTls(options));
  return {};
}

bool IsLoopback(std::string_view host) {
  beast::error_code not_an_address;
  return beast::iequals({host.data(), host.size()}, "localhost") ||
         asio::ip::make_address(host, not_an_address).is_loopback();
}

}  // namespace groundswell::api
