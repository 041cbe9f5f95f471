groundswell_library(notify
  alertmanager.cc courier.cc kafka.cc receiver.cc slack.cc webhook.cc wording.cc)
target_link_libraries(groundswell_notify
  PUBLIC groundswell::core groundswell::feed groundswell::store
  PRIVATE groundswell::formats groundswell::store_proto groundswell::text OpenSSL::Crypto
          spdlog::spdlog Threads::Threads)
