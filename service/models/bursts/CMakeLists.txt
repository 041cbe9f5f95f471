target_sources(groundswell_models PRIVATE burst_model.cc)
