groundswell_library(eval matching.cc scores.cc)
target_link_libraries(groundswell_eval PUBLIC groundswell::core PRIVATE Boost::headers)
