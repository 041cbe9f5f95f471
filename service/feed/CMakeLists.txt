groundswell_library(feed byte_reader.cc file_feed.cc)
target_link_libraries(groundswell_feed
  PUBLIC groundswell::core groundswell::store
  PRIVATE groundswell::formats groundswell::store_proto LibArchive::LibArchive PkgConfig::rdkafka)
