#pragma once
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <utility>

#include "core/changes.h"

namespace groundswell::engine {

// The engine's state at one moment, on its way to being a checkpoint. The feed waits while it is
// taken, so parts that are quick to copy are serialised only later, which any thread may do.
class FrozenState {
 public:
  using Saver = std::function<std::string()>;

  void Add(const std::string& name, std::string bytes) { saved_[name] = std::move(bytes); }
  // `save` must own all that it reads.
  void AddLater(const std::string& name, Saver save) { unsaved_[name] = std::move(save); }

  Checkpoint Serialise() && {
    for (auto& [name, save] : unsaved_) saved_[name] = std::exchange(save, nullptr)();
    return std::move(saved_);
  }

 private:
  Checkpoint saved_;
  std::map<std::string, Saver> unsaved_;
};

// A checkpoint's part, or nothing if it has none by that name.
inline std::string_view PartOf(const Checkpoint& checkpoint, const std::string& name) {
  const auto found = checkpoint.find(name);
  return found == checkpoint.end() ? std::string_view() : found->second;
}

// Serialises a copy of a part that can `Save(Message&)`.
template <typename Message, typename Part>
FrozenState::Saver SaverOf(Part part) {
  return [copy = std::move(part)] {
    Message message;
    copy.Save(message);
    return message.SerializeAsString();
  };
}

}  // namespace groundswell::engine
