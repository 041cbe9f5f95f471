groundswell_proto(bursts)
groundswell_proto(detector)
groundswell_proto(watches detector shared)

file(READ scorer.txt scorer_text)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS scorer.txt)
file(CONFIGURE OUTPUT scorer_text.cc @ONLY CONTENT [[
#include "detect/scorer.h"
std::string_view groundswell::detect::BuiltInScorerText() { return R"(@scorer_text@)"; }
]])

groundswell_library(detect
  account.cc answers.cc baseline.cc burst_detector.cc cluster.cc crowd.cc features.cc format_1.cc habits.cc
  judging.cc kinship.cc portrait.cc rhythm.cc scorer.cc starters.cc state.cc steady_clock.cc stories.cc
  stories_state.cc verdicts.cc volume.cc watch_matcher.cc watch_set.cc window.cc witnesses.cc
  ${CMAKE_CURRENT_BINARY_DIR}/scorer_text.cc)
target_link_libraries(groundswell_detect
  PUBLIC groundswell::core groundswell::text
  PRIVATE groundswell::bursts_proto groundswell::codec groundswell::watches_proto)
