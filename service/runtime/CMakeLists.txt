groundswell_library(runtime
  backups.cc checkpointer.cc dead_letters.cc feed_monitor.cc logging.cc mailbox.cc recovery.cc
  service.cc signals.cc timeouts.cc workers.cc)
target_link_libraries(groundswell_runtime
  PUBLIC groundswell::api groundswell::config groundswell::engine groundswell::feed
         groundswell::notify groundswell::store
  PRIVATE Boost::headers spdlog::spdlog Threads::Threads)
