groundswell_library(core changes.cc check.cc erased.cc erasure.cc ids.cc
  raw_batch.cc recent_keys.cc time.cc)
target_link_libraries(groundswell_core
  PUBLIC fmt::fmt PkgConfig::xxhash absl::btree absl::flat_hash_map absl::flat_hash_set
         absl::inlined_vector absl::strings
  PRIVATE absl::time)
