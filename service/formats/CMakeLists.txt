groundswell_proto(post)
groundswell_proto(shared)
groundswell_library(formats
  batch_builder.cc bluesky.cc csv_row.cc cutter.cc decoder.cc fields.cc flat.cc html.cc json.cc json_mending.cc
  json_values.cc json_writer.cc layout.cc mastodon.cc native.cc protobuf.cc reddit.cc splitter.cc
  stored.cc table.cc table_header.cc table_posts.cc time_parts.cc times.cc transcoder.cc twitter.cc)
target_link_libraries(groundswell_formats
  PUBLIC groundswell::core groundswell::shared_proto absl::time Boost::json
  PRIVATE groundswell::post_proto groundswell::text ICU::uc LibXml2::LibXml2 simdjson::simdjson
          ${CSV_LIBRARY})
