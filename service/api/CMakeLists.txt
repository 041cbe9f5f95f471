groundswell_library(api
  access.cc alert_routes.cc api.cc call.cc metrics.cc post_routes.cc query_routes.cc
  representation.cc routes.cc rule_routes.cc server.cc status_routes.cc target.cc topic_routes.cc)
target_link_libraries(groundswell_api
  PUBLIC groundswell::engine Boost::json
  PRIVATE groundswell::formats groundswell::store Boost::url OpenSSL::SSL PkgConfig::prometheus
          simdjson::simdjson Threads::Threads ZLIB::ZLIB)
set_source_files_properties(status_routes.cc PROPERTIES
  COMPILE_DEFINITIONS GROUNDSWELL_VERSION="${PROJECT_VERSION}")
