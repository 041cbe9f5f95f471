groundswell_library(clients http_client.cc kafka_client.cc kafka_producer.cc kafka_token.cc proxy.cc websocket.cc)
target_link_libraries(groundswell_clients
  PUBLIC groundswell::core PkgConfig::rdkafka
  PRIVATE groundswell::text Boost::url CURL::libcurl OpenSSL::SSL spdlog::spdlog Threads::Threads)
# Beast is slow to optimise, and no live feed needs it to be.
set_source_files_properties(websocket.cc PROPERTIES COMPILE_OPTIONS -O1)
