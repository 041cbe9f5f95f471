groundswell_library(core check.cc ids.cc time.cc)
target_link_libraries(groundswell_core
  PUBLIC fmt::fmt PkgConfig::xxhash absl::flat_hash_map absl::flat_hash_set absl::strings
  PRIVATE absl::time)
