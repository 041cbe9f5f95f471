groundswell_test(notify_test
  SOURCES courier_test.cc itinerary_test.cc messages_test.cc
  LIBRARIES groundswell::codec groundswell::notify LABEL threads)
