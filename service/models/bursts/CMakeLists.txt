groundswell_proto(bursts)
target_sources(groundswell_models PRIVATE
  answers.cc baseline.cc burst_model.cc cluster.cc columns.cc detector.cc kin.cc
  portrait.cc profile.cc rhythm.cc stories.cc story.cc verdicts.cc voices.cc
  volume.cc window.cc witnesses.cc)
target_link_libraries(groundswell_models PRIVATE groundswell::bursts_proto)
