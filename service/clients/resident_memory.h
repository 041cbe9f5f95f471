#pragma once
#include <unistd.h>

#include <cstddef>
#include <fstream>

namespace groundswell::clients {

// Of this process, or 0 if the system does not say.
inline std::size_t ResidentBytes() {
  std::size_t virtual_pages = 0;
  std::size_t resident_pages = 0;
  std::ifstream("/proc/self/statm") >> virtual_pages >> resident_pages;
  return resident_pages * sysconf(_SC_PAGESIZE);
}

}  // namespace groundswell::clients
