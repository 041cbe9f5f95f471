groundswell_proto(store shared)
groundswell_library(store
  alerts.cc checkpoints.cc database.cc history.cc spool.cc store.cc texts.cc)
target_link_libraries(groundswell_store
  PUBLIC groundswell::core
  PRIVATE groundswell::formats groundswell::store_proto PkgConfig::rocksdb)
