#pragma once
#include <filesystem>
#include <thread>

#include "store/store.h"

namespace groundswell::runtime {

inline constexpr std::string_view kBackupRequestPrefix = "backup-";

// Lets `backup` copy a store that this process has open. The two meet in the data directory, so it
// needs no port and no token: `backup` makes a folder there, and this fills it with hard links.
// It works for as long as the returned thread lives.
std::jthread AnswerBackups(std::filesystem::path data_dir, store::Store& store);

}  // namespace groundswell::runtime
