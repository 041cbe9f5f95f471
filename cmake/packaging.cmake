# `cmake --install build`, and `cpack` in the build directory for a .deb.
include(GNUInstallDirs)
install(TARGETS groundswell)
foreach(library preact uplot)
  install(FILES service/api/dashboard/third_party/${library}/LICENSE
    DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME LICENSE.${library})
endforeach()
install(FILES deploy/prometheus/rules.yml deploy/grafana/dashboards/groundswell.json
  DESTINATION ${CMAKE_INSTALL_DATADIR}/groundswell)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Groundswell authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Topics and breaking stories from a live feed of short posts")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
  "Learns the topics of a feed incrementally, and raises one explained alert\nwhen a story breaks.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION net)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "ca-certificates, tzdata")
# The package depends on the libraries of the release that it was built on.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)
