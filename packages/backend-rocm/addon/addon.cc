// What TypeScript cannot do by itself: load a library, call into it, be called back, and see its memory.
// src/native/addon.ts documents each export.
#include <dlfcn.h>
#include <napi.h>

#include <array>
#include <cstdio>
#include <future>
#include <mutex>
#include <string>
#include <thread>
#include <unordered_map>
#include <utility>
#include <vector>

namespace {

using Word = uint64_t;
using Info = const Napi::CallbackInfo&;

// A function's address, then its arguments. The caller pops the stack, so spare arguments do no harm.
constexpr size_t kArguments = 23;
using Frame = std::array<Word, 1 + kArguments>;

template <size_t... Index>
Word Invoke(const Frame& frame, std::index_sequence<Index...>) {
  return reinterpret_cast<Word (*)(decltype(Word(Index))...)>(frame[0])(frame[1 + Index]...);
}

Word Invoke(const Frame& frame) { return Invoke(frame, std::make_index_sequence<kArguments>()); }

template <class Target = void>
Target* ToPointer(Napi::Value value) {
  return reinterpret_cast<Target*>(value.As<Napi::Number>().Int64Value());
}

template <class Target>
Napi::Value ToNumber(Napi::Env env, Target* pointer) {
  return Napi::Number::New(env, reinterpret_cast<uintptr_t>(pointer));
}

Napi::Value OpenLibrary(Info info) {
  void* library = dlopen(info[0].As<Napi::String>().Utf8Value().c_str(), RTLD_NOW | RTLD_LOCAL);
  if (!library) throw Napi::Error::New(info.Env(), dlerror());
  return ToNumber(info.Env(), library);
}

Napi::Value FindSymbol(Info info) {
  return ToNumber(info.Env(), dlsym(ToPointer(info[0]), info[1].As<Napi::String>().Utf8Value().c_str()));
}

Napi::Value PathOf(Info info) {
  Dl_info found;
  return Napi::String::New(info.Env(), dladdr(ToPointer(info[0]), &found) ? found.dli_fname : "");
}

Napi::Value Call(Info info) {
  Frame& frame = *ToPointer<Frame>(info[0]);
  frame[0] = Invoke(frame);
  return Napi::Number::New(info.Env(), static_cast<int32_t>(frame[0]));
}

// Each call gets a thread, since a wait can last for ever and would starve a pool.
void CallOnThread(Info info) {
  const Frame* first = ToPointer<Frame>(info[0]);
  std::vector<Frame> frames(first, first + info[1].As<Napi::Number>().Uint32Value());
  auto done = Napi::ThreadSafeFunction::New(info.Env(), info[2].As<Napi::Function>(), "hipts call", 0, 1);
  std::thread([frames = std::move(frames), done] {
    int32_t status = 0;
    for (const Frame& frame : frames) status = static_cast<int32_t>(Invoke(frame));
    auto report = [status](Napi::Env env, Napi::Function to) { to.Call({Napi::Number::New(env, status)}); };
    if (done.NonBlockingCall(report) == napi_ok) done.Release();
  }).detach();
}

Napi::Value AddressOf(Info info) { return ToNumber(info.Env(), info[0].As<Napi::Uint8Array>().Data()); }

Napi::Value View(Info info) {
  return Napi::ArrayBuffer::New(info.Env(), ToPointer(info[0]), info[1].As<Napi::Number>().Int64Value());
}

void Detach(Info info) { info[0].As<Napi::ArrayBuffer>().Detach(); }

Napi::Value ReadText(Info info) { return Napi::String::New(info.Env(), ToPointer<char>(info[0])); }

// Never destroyed: a vendor's threads may call back while the process exits.
struct Shared {
  std::mutex mutex;
  std::unordered_map<uintptr_t, Napi::ThreadSafeFunction> callbacks;
  uintptr_t last_callback = 0;
  std::string output;
}& shared = *new Shared;

std::future<void> Notify(void* id) {
  auto gate = std::make_shared<std::promise<void>>();
  std::lock_guard lock(shared.mutex);
  auto found = shared.callbacks.find(reinterpret_cast<uintptr_t>(id));
  if (found != shared.callbacks.end()) {
    found->second.NonBlockingCall([gate](Napi::Env env, Napi::Function callback) {
      callback.Call({Napi::Function::New(env, [gate](Info) { gate->set_value(); })});
    });
  }
  return gate->get_future();
}

void RunAndWait(void* id) { Notify(id).wait(); }

void RunLater(void* id) { Notify(id); }

Napi::Value CreateCallback(Info info) {
  std::lock_guard lock(shared.mutex);
  uintptr_t id = ++shared.last_callback;
  auto forget = [id](Napi::Env) {
    std::lock_guard lock(shared.mutex);
    shared.callbacks.erase(id);
  };
  auto callback =
      Napi::ThreadSafeFunction::New(info.Env(), info[0].As<Napi::Function>(), "hipts callback", 0, 1, forget);
  if (!info[1].ToBoolean()) callback.Unref(info.Env());
  shared.callbacks[id] = callback;
  return Napi::Number::New(info.Env(), id);
}

void ReleaseCallback(Info info) {
  std::lock_guard lock(shared.mutex);
  auto entry = shared.callbacks.extract(info[0].As<Napi::Number>().Int64Value());
  if (entry) entry.mapped().Release();
}

ssize_t KeepOutput(void*, const char* text, size_t length) {
  std::lock_guard lock(shared.mutex);
  shared.output.append(text, length);
  return length;
}

// The vendors write what kernels print to C's stdout, which Node itself does not use.
void DivertOutput(Info info) {
  static FILE* const original = stdout;
  static FILE* const diverted = fopencookie(nullptr, "w", {nullptr, KeepOutput, nullptr, nullptr});
  fflush(stdout);
  stdout = info[0].ToBoolean() ? diverted : original;
}

Napi::Value TakeOutput(Info info) {
  fflush(stdout);
  std::lock_guard lock(shared.mutex);
  return Napi::String::New(info.Env(), std::exchange(shared.output, {}));
}

Napi::Object Initialise(Napi::Env env, Napi::Object exports) {
  exports["openLibrary"] = Napi::Function::New<OpenLibrary>(env);
  exports["findSymbol"] = Napi::Function::New<FindSymbol>(env);
  exports["pathOf"] = Napi::Function::New<PathOf>(env);
  exports["call"] = Napi::Function::New<Call>(env);
  exports["callOnThread"] = Napi::Function::New<CallOnThread>(env);
  exports["addressOf"] = Napi::Function::New<AddressOf>(env);
  exports["view"] = Napi::Function::New<View>(env);
  exports["detach"] = Napi::Function::New<Detach>(env);
  exports["readText"] = Napi::Function::New<ReadText>(env);
  exports["createCallback"] = Napi::Function::New<CreateCallback>(env);
  exports["releaseCallback"] = Napi::Function::New<ReleaseCallback>(env);
  exports["divertOutput"] = Napi::Function::New<DivertOutput>(env);
  exports["takeOutput"] = Napi::Function::New<TakeOutput>(env);
  exports["runAndWait"] = ToNumber(env, RunAndWait);
  exports["runLater"] = ToNumber(env, RunLater);
  return exports;
}

}  // namespace

NODE_API_MODULE(hipts, Initialise)
