groundswell_library(store
  alerts.cc archive.cc checkpoints.cc cursors.cc database.cc history.cc spool.cc store.cc texts.cc)
target_link_libraries(groundswell_store
  PUBLIC groundswell::core groundswell::text
  PRIVATE groundswell::codec groundswell::ingest groundswell::store_proto PkgConfig::rocksdb)
