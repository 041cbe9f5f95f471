groundswell_library(feed
  byte_reader.cc demo_posts.cc demo_script.cc embedded_log.cc file_feed.cc http_client.cc
  kafka_client.cc kafka_feed.cc kafka_lock.cc kafka_producer.cc kafka_surveyor.cc outlet.cc
  unpacker.cc websocket.cc)
target_link_libraries(groundswell_feed
  PUBLIC groundswell::core groundswell::formats groundswell::store PkgConfig::rdkafka
  PRIVATE groundswell::store_proto groundswell::text Boost::url CURL::libcurl
          LibArchive::LibArchive OpenSSL::SSL PkgConfig::zstd spdlog::spdlog Threads::Threads
          ZLIB::ZLIB)
# Beast is slow to optimise, and no live feed needs it to be.
set_source_files_properties(websocket.cc PROPERTIES COMPILE_OPTIONS -O1)
