groundswell_proto(bursts)
groundswell_proto(watches shared)
groundswell_library(detect
  watch_matcher.cc watch_set.cc
  bursts/answers.cc bursts/baseline.cc bursts/burst_detector.cc bursts/cluster.cc bursts/columns.cc
  bursts/kin.cc bursts/portrait.cc bursts/profile.cc bursts/rhythm.cc bursts/state.cc
  bursts/stories.cc bursts/story.cc bursts/verdicts.cc bursts/voices.cc bursts/volume.cc
  bursts/window.cc bursts/witnesses.cc)
target_link_libraries(groundswell_detect
  PUBLIC groundswell::core groundswell::text
  PRIVATE groundswell::bursts_proto groundswell::codec groundswell::watches_proto)
