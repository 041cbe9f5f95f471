groundswell_proto(post)
groundswell_library(ingest
  batch_builder.cc decoder.cc envelopes.cc exports.cc fields.cc json.cc json_mending.cc pages.cc
  references.cc time_parts.cc times.cc wording.cc
  formats/any_json.cc formats/avro.cc formats/bluesky.cc formats/flat.cc formats/html.cc
  formats/mastodon.cc formats/native.cc formats/protobuf.cc formats/reddit.cc formats/twitter.cc
  framing/csv_row.cc framing/cutter.cc framing/encoding_check.cc framing/json_values.cc
  framing/layout.cc framing/splitter.cc framing/table.cc framing/table_header.cc
  framing/table_posts.cc framing/transcoder.cc)
target_link_libraries(groundswell_ingest
  PUBLIC groundswell::core absl::time
  PRIVATE groundswell::post_proto groundswell::text Boost::json ICU::uc LibXml2::LibXml2
          simdjson::simdjson ${AVRO_LIBRARY} ${CSV_LIBRARY})
