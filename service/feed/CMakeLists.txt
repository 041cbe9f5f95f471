groundswell_library(feed
  byte_reader.cc demo_posts.cc demo_script.cc embedded_log.cc file_feed.cc http_client.cc
  kafka_client.cc kafka_feed.cc kafka_lock.cc kafka_producer.cc kafka_surveyor.cc)
target_link_libraries(groundswell_feed
  PUBLIC groundswell::core groundswell::store PkgConfig::rdkafka
  PRIVATE groundswell::formats groundswell::store_proto CURL::libcurl LibArchive::LibArchive
          spdlog::spdlog Threads::Threads)
