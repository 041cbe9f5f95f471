# The dashboard is served as it is written, so every file of it goes in.
file(GLOB_RECURSE embedded CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
  dashboard/*.css dashboard/*.html dashboard/*.js dashboard/*.mjs dashboard/*.svg dashboard/LICENSE)
list(APPEND embedded proto/openapi.yaml)
list(JOIN embedded "," embedded_names)
list(TRANSFORM embedded PREPEND ${PROJECT_SOURCE_DIR}/)
add_custom_command(
  OUTPUT embedded.cc
  COMMAND ${CMAKE_COMMAND} -D OUTPUT=embedded.cc -D ROOT=${PROJECT_SOURCE_DIR}
          -D FILES=${embedded_names} -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  DEPENDS ${embedded} ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  COMMENT "Embedding the dashboard and the OpenAPI description"
  VERBATIM)

groundswell_library(api
  access.cc alert_routes.cc api.cc call.cc explain_routes.cc file_routes.cc metrics.cc post_routes.cc published.cc
  query_routes.cc representation.cc response.cc routes.cc rule_routes.cc server.cc
  share_routes.cc status_routes.cc target.cc topic_routes.cc ${CMAKE_CURRENT_BINARY_DIR}/embedded.cc)
target_link_libraries(groundswell_api
  PUBLIC groundswell::codec groundswell::engine groundswell::ingest groundswell::store
  PRIVATE groundswell::clients Boost::url ICU::uc OpenSSL::SSL
          PkgConfig::prometheus PkgConfig::yaml simdjson::simdjson Threads::Threads ZLIB::ZLIB)
set_source_files_properties(file_routes.cc metrics.cc status_routes.cc PROPERTIES
  COMPILE_DEFINITIONS GROUNDSWELL_VERSION="${PROJECT_VERSION}")
