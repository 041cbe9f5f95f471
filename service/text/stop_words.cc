#include "text/stop_words.h"

#include <absl/container/flat_hash_set.h>

#include <string_view>

#include "text/tokenizer.h"

namespace groundswell::text {
namespace {

// One list serves all languages, so a word that carries a subject in another is left out:
// German "die" and "war", Spanish "son", Dutch "van".
// NOLINTBEGIN(bugprone-suspicious-missing-comma): one string for each language.
constexpr std::string_view kStopWords[] = {
    // English
    "about after again all also am an and any are aren't as at be because been before being both "
    "but by can can't cannot could couldn't did didn't do does doesn't doing don't each even ever "
    "every few for from get gets getting got had hadn't has hasn't have haven't having he her here "
    "hers herself him himself his how if im in into is isn't it its itself ive just let many may "
    "me might more most much must my myself no nor not now of off on once only onto or other our "
    "ours out over own really same shall she should shouldn't so some still such than that thats "
    "the their theirs them themselves then there these they this those though through to too "
    "under until up upon us very was wasn't we were weren't what whats when where which while who "
    "whom whose why will with without won't would wouldn't yet you your youre yours yourself",
    // Chat, and what is left of a cut link
    "ain't amp bc btw cuz gonna gotta ha haha hahaha hahahaha hehe hey ht htt http https idk jaja "
    "jajaja jajajaja kkk lmao lmfao lol oh ok okay omg pls plz rs rsrs rt smh tho ur via wanna "
    "wkwk www xd ya yeah yes",
    // Spanish
    "al algo así aquí como cómo con cual cuando de del desde donde el él ella ellos en entre eres "
    "es esa ese eso esta está están estar estas estás este esto estoy fue hasta hay las le les lo "
    "los mas más mi mis muy nada ni nos para pero por porque pues que qué quien se ser si sí sobre "
    "soy su sus también tan te tengo ti tiene todo todos tu tú tus un una uno yo la",
    // Portuguese
    "agora ainda ao aos aqui até com da das dos ela ele eles em essa esse estou eu foi isso já "
    "mais meu minha muito na nao não nas nem os ou pela pelo pq pra pro quando quem sem seu só sou "
    "sua ta tá tem tô tudo um uma vai vc você vou",
    // French
    "au aux avec ça ce ces cette dans des du elle est et été être il ils je leur lui ma mais mes "
    "moi mon ne nous où par pas pour qu qui quoi sa ses sont suis sur toi tout très une vous",
    // German and Dutch
    "aber als auch auf aus bei dass dem der dich ein eine einen einer für ich ist mich mir nach "
    "nicht noch nur oder schon sich sie sind über und uns vom von wenn wie wir wird zu zum zur "
    "dat een het ik maar naar niet nog ook op voor wat zijn",
    // Italian
    "alla anche che ci dal degli dei dell della delle di gli nel nell nella non per più sono sul",
    // Indonesian and Tagalog
    "ada aja aku apa atau bisa dari dengan ga gak gue ini itu jadi juga kalo kamu ke kita lagi mau "
    "nih nya sama saya sih sudah tapi tidak udah untuk yang yg ako ang ka ko kung lang mga mo "
    "naman ng pa yung",
    // Turkish
    "ama bana beni bi bir bu çok daha diye gibi için ile kadar ki ve",
    // Russian
    "бы вы да для до если же за из как мне мы на не но он она они от по так то ты уже что это",
    // Arabic and Persian
    "إذا إلا إلى إن أن أنا أو اذا الا التي الذي الى اللي ان انا او بعد على عن في كان كل لا لم ما "
    "مع من هذا هذه هو هي ولا يا لي بين عند ثم قد الذين از است این با به در را که",
    // Urdu
    "اور اس ایک بھی تو تھا سے میں نہیں نے پر کا کو کہ کی کے ہو ہیں ہے یہ",
    // Hindi
    "और का कि की के को तो था नहीं ने पर भी में यह से हम ही है हैं हो",
    // Thai
    "กับ ก็ กัน การ ของ ครับ ความ คือ ค่ะ จะ จาก ด้วย ได้ ต้อง แต่ ที่ นะ นี้ เป็น ไป มา มาก มี ไม่ "
    "ยัง เรา เลย แล้ว และ ว่า ให้ ใน อยู่ "
    "คน ขอ ทำ ถ้า นี่ มัน เอา แบบ อ่ะ ไว้ ละ คะ",
    // Chinese, Japanese and Korean
    "的 了 是 在 我 你 他 她 们 和 也 就 都 不 有 这 那 吗 人 事 方 今 何 私 笑 中 見 思 言 "
    "日 月 年 時 名 様 的 気 "
    "그리고 그냥 근데 나는 내가 너무 진짜 하는 있는 ㅋㅋ ㅋㅋㅋ ㅠㅠ ㅠㅠㅠ",
};
// NOLINTEND(bugprone-suspicious-missing-comma)

}  // namespace

bool IsStopWord(TermHash word) {
  static const auto hashes = [] {
    absl::flat_hash_set<TermHash> all;
    for (const std::string_view list : kStopWords) {
      for (const Token& token : Tokenize(list)) all.insert(token.hash);
    }
    return all;
  }();
  return hashes.contains(word);
}

}  // namespace groundswell::text
