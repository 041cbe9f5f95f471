groundswell_proto(shared)
groundswell_library(formats
  batch_builder.cc decoder.cc fields.cc flat.cc json.cc json_writer.cc stored.cc twitter.cc)
target_link_libraries(groundswell_formats
  PUBLIC groundswell::core groundswell::shared_proto Boost::json
  PRIVATE groundswell::text simdjson::simdjson)
