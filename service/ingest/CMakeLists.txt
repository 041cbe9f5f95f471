groundswell_proto(post)
groundswell_library(ingest
  batch_builder.cc decoder.cc fields.cc json.cc json_mending.cc time_parts.cc references.cc times.cc
  formats/bluesky.cc formats/flat.cc formats/html.cc formats/mastodon.cc formats/protobuf.cc
  formats/reddit.cc formats/twitter.cc
  framing/csv_row.cc framing/cutter.cc framing/json_values.cc framing/layout.cc framing/splitter.cc
  framing/table.cc framing/table_header.cc framing/table_posts.cc framing/transcoder.cc)
target_link_libraries(groundswell_ingest
  PUBLIC groundswell::core absl::time
  PRIVATE groundswell::post_proto groundswell::text Boost::json ICU::uc LibXml2::LibXml2
          simdjson::simdjson ${CSV_LIBRARY})
