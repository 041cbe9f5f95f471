groundswell_library(core changes.cc check.cc ids.cc raw_batch.cc recent_keys.cc time.cc)
target_link_libraries(groundswell_core
  PUBLIC fmt::fmt PkgConfig::xxhash absl::flat_hash_map absl::flat_hash_set absl::strings
  PRIVATE absl::time)
