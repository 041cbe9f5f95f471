#include "runtime/logging.h"

#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>

#include <csignal>

#include "codec/json.h"
#include "text/one_line.h"

namespace groundswell::runtime {
namespace {

constexpr std::size_t kLongestMessage = 2000;

class LineFormatter : public spdlog::formatter {
 public:
  explicit LineFormatter(bool json) : json_(json) {}

  void format(const spdlog::details::log_msg& entry, spdlog::memory_buf_t& out) override {
    const std::string time = FormatTime(floor<Duration>(entry.time));
    const std::string_view level = spdlog::level::to_string_view(entry.level).data();
    const std::string message =
        text::OneLine({entry.payload.data(), entry.payload.size()}, kLongestMessage);
    out.append(json_ ? codec::Serialise({{"time", time}, {"level", level}, {"message", message}})
                     : fmt::format("{} {:7} {}", time, level, message));
    out.push_back('\n');
  }

  [[nodiscard]] std::unique_ptr<formatter> clone() const override {
    return std::make_unique<LineFormatter>(json_);
  }

 private:
  bool json_;
};

}  // namespace

void StartLogging(bool json) {
  std::signal(SIGPIPE, SIG_IGN);  // A reader of the log that goes away must not end the service.
  auto logger =
      std::make_shared<spdlog::logger>("", std::make_shared<spdlog::sinks::stderr_sink_mt>());
  logger->set_formatter(std::make_unique<LineFormatter>(json));
  spdlog::set_default_logger(std::move(logger));
}

}  // namespace groundswell::runtime
