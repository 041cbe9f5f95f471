groundswell_test(files_test
  SOURCES files_test.cc
  LIBRARIES formats_reading groundswell::feed LibArchive::LibArchive)
