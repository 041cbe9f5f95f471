groundswell_test(store_test
  SOURCES archive_test.cc spool_test.cc store_test.cc
  LIBRARIES ingest_reading groundswell::codec groundswell::store)
