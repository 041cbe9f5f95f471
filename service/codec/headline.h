#pragma once
#include <span>
#include <string>
#include <vector>

#include "core/alert.h"
#include "core/snapshot.h"

// What is worded from an alert's or a topic's posts each time that it is shown, so that it follows
// deletes and mutes.
namespace groundswell::codec {

// The sentence of `posts` that best holds `terms`, on one line and within 140 characters. Both come
// with the most telling first. Empty if no post has text.
std::string MakeHeadline(std::span<const Example> posts, std::span<const std::string> terms);

// Up to three http(s) links of the posts: those of `ranked`, and then those that most of them have.
std::vector<std::string> FindLinks(std::span<const Example> posts, std::span<const Clue> ranked);

// Words a bursting topic from its examples, as they are now. Others are left as they are.
void AddHeadline(TopicView& topic);

}  // namespace groundswell::codec
