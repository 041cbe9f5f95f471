add_library(groundswell_warnings INTERFACE)
add_library(groundswell::warnings ALIAS groundswell_warnings)
# Designated initialisers leave the other members at their defaults on purpose.
target_compile_options(groundswell_warnings INTERFACE
  -Wall -Wextra -Werror -Wno-missing-field-initializers)

# groundswell_library(NAME SOURCE...): the library of one folder, as groundswell::NAME.
function(groundswell_library name)
  add_library(groundswell_${name} STATIC ${ARGN})
  add_library(groundswell::${name} ALIAS groundswell_${name})
  target_include_directories(groundswell_${name} PUBLIC ${PROJECT_SOURCE_DIR}/service)
  target_link_libraries(groundswell_${name} PRIVATE groundswell::warnings)
endfunction()

# groundswell_proto(NAME [IMPORTED_NAME...]): proto/NAME.proto as groundswell::NAME_proto,
# included as "proto/NAME.pb.h".
function(groundswell_proto name)
  set(root ${PROJECT_BINARY_DIR}/generated)
  file(MAKE_DIRECTORY ${root})
  add_custom_command(
    OUTPUT ${root}/proto/${name}.pb.cc ${root}/proto/${name}.pb.h
    COMMAND protobuf::protoc --cpp_out=${root} -I ${PROJECT_SOURCE_DIR}
            ${PROJECT_SOURCE_DIR}/proto/${name}.proto
    DEPENDS ${PROJECT_SOURCE_DIR}/proto/${name}.proto)
  add_library(groundswell_${name}_proto STATIC ${root}/proto/${name}.pb.cc)
  add_library(groundswell::${name}_proto ALIAS groundswell_${name}_proto)
  target_include_directories(groundswell_${name}_proto SYSTEM PUBLIC ${root})
  target_link_libraries(groundswell_${name}_proto PUBLIC protobuf::libprotobuf-lite)
  foreach(imported IN LISTS ARGN)
    target_link_libraries(groundswell_${name}_proto PUBLIC groundswell::${imported}_proto)
  endforeach()
endfunction()

# groundswell_test(NAME SOURCES file... LIBRARIES target... [LABEL label]): one GoogleTest program.
function(groundswell_test name)
  cmake_parse_arguments(ARG "" "LABEL" "SOURCES;LIBRARIES" ${ARGN})
  add_executable(${name} ${ARG_SOURCES})
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(${name} PRIVATE
    ${ARG_LIBRARIES} groundswell::warnings GTest::gmock GTest::gtest_main)
  target_compile_options(${name} PRIVATE -O1)
  add_dependencies(unit_tests ${name})
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
    PROPERTIES LABELS "${ARG_LABEL}-unit")
endfunction()
