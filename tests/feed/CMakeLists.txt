groundswell_test(feed_test
  SOURCES files_test.cc kafka_client_test.cc
  LIBRARIES groundswell::feed LibArchive::LibArchive)
