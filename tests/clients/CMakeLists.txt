groundswell_test(clients_test
  SOURCES kafka_client_test.cc
  LIBRARIES groundswell::clients)
