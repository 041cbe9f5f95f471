#pragma once
#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace groundswell::api {

struct Request {
  std::string method;  // HEAD arrives as GET.
  std::string target;  // As it was sent.
  std::string path;    // Both decoded, and valid UTF-8.
  std::map<std::string, std::string, std::less<>> query;
  std::map<std::string, std::string, std::less<>> headers;  // By lower-case name.
  std::string body;

  [[nodiscard]] std::string_view Header(std::string_view name) const {
    const auto found = headers.find(name);
    return found == headers.end() ? std::string_view() : found->second;
  }
};

struct Response {
  // Gives what there is to send now, which may be nothing, or no value to end the stream.
  using Stream = std::function<std::optional<std::string>()>;

  int status = 200;
  std::string content_type;
  std::string body;
  std::vector<std::pair<std::string, std::string>> headers;
  Stream stream;  // Follows the body, and is asked several times a second.
};

// How to go on with a request whose headers have been read.
struct Plan {
  std::size_t largest_body = 0;
  bool blocks = false;  // It waits for the disk or the engine, so it runs off the network's thread.
  std::function<Response(Request&)> answer;
};

// What a server calls, on the network's thread.
struct Handler {
  std::function<Plan(const Request&)> plan;  // Before any of the body is read.
  std::function<void(int status)> count;  // For every response, the server's own refusals included.
};

// An RFC 9457 problem object.
Response Problem(int status, std::string_view detail);

}  // namespace groundswell::api
