groundswell_library(feed
  archive_reader.cc back_off.cc byte_reader.cc cursor_file.cc demo_posts.cc demo_script.cc
  embedded_log.cc file_feed.cc follow_bluesky.cc follow_mastodon.cc follower.cc kafka_feed.cc
  kafka_lock.cc kafka_values.cc outlet.cc partition_monitor.cc publisher.cc schema_registry.cc
  unpacker.cc)
target_link_libraries(groundswell_feed
  PUBLIC groundswell::clients groundswell::codec groundswell::core groundswell::ingest
         groundswell::store
  PRIVATE groundswell::store_proto groundswell::text Boost::url LibArchive::LibArchive
          PkgConfig::zstd simdjson::simdjson spdlog::spdlog Threads::Threads ZLIB::ZLIB)
