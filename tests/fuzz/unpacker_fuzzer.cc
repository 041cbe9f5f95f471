// Any bytes unpack to an end or an error.

#include <cstdint>

#include "feed/unpacker.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  std::string_view rest(reinterpret_cast<const char*>(data), size);
  const auto unpacked = groundswell::feed::Unpack(
      rest,
      [&rest] {
        const std::string_view block = rest.substr(0, 13);
        rest.remove_prefix(block.size());
        return block;
      },
      /*memory_budget=*/256 << 20);
  for (std::size_t total = 0; unpacked && total < (4 << 20);) {
    const auto block = unpacked();
    if (!block.ok() || block.value().empty()) break;
    total += block.value().size();
  }
  return 0;
}
