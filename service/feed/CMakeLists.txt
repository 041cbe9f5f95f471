groundswell_library(feed
  back_off.cc byte_reader.cc demo_posts.cc demo_script.cc embedded_log.cc file_feed.cc
  follow_bluesky.cc kafka_feed.cc kafka_lock.cc outlet.cc partition_monitor.cc publisher.cc
  unpacker.cc)
target_link_libraries(groundswell_feed
  PUBLIC groundswell::clients groundswell::codec groundswell::core groundswell::ingest
         groundswell::store
  PRIVATE groundswell::store_proto groundswell::text LibArchive::LibArchive PkgConfig::zstd
          spdlog::spdlog Threads::Threads ZLIB::ZLIB)
