groundswell_library(notify
  alertmanager.cc courier.cc itinerary.cc kafka.cc receiver.cc slack.cc webhook.cc)
target_link_libraries(groundswell_notify
  PUBLIC groundswell::clients groundswell::core groundswell::store
  PRIVATE groundswell::codec groundswell::text OpenSSL::Crypto spdlog::spdlog Threads::Threads)
