#include "topics/shared/fading.h"

#include <algorithm>
#include <cmath>

#include "proto/models.pb.h"

namespace groundswell::topics {

void Fading::Advance(Time time, std::size_t posts) {
  const auto count = static_cast<double>(posts);
  const double before = age_;
  age_ += std::clamp(ToSeconds(time - time_) / ToSeconds(half_life_.time),
                     count / half_life_.max_posts, count / half_life_.min_posts);
  posts_ = posts_ * std::exp2(before - age_) + count;
  time_ = time;
  unit_ = 1 / LeftSince(origin_);
}

float Fading::LeftSince(double age) const { return std::exp2(static_cast<float>(age - age_)); }

float Fading::Rebase() {
  const float factor = 1 / unit_;
  origin_ = age_;
  unit_ = 1;
  return factor;
}

void Fading::Save(proto::Fading& saved) const {
  saved.set_age(age_);
  saved.set_origin(origin_);
  saved.set_posts(posts_);
  saved.set_time_ms(ToMillis(time_));
}

bool Fading::Restore(const proto::Fading& saved) {
  age_ = saved.age();
  origin_ = saved.origin();
  posts_ = saved.posts();
  time_ = FromMillis(saved.time_ms());
  unit_ = 1 / LeftSince(origin_);
  return unit_ >= 1 && posts_ >= 0 && std::isfinite(unit_ + posts_);
}

}  // namespace groundswell::topics
