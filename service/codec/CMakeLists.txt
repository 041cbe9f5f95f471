groundswell_proto(shared)
groundswell_proto(store shared)
groundswell_library(codec headline.cc json.cc log_chunk.cc native.cc reasons.cc redactor.cc stored.cc
  support.cc wording.cc)
target_link_libraries(groundswell_codec
  PUBLIC groundswell::core groundswell::shared_proto groundswell::text Boost::json
  PRIVATE groundswell::store_proto)
