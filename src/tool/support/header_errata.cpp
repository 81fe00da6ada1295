// Corrects, as they are read, the intrinsics that Clang's own headers define wrongly.
#include "tool/support/header_errata.h"

#include "base/check.h"

#include "llvm/Support/Path.h"

namespace tenon::tool {
namespace {

/// A header that no longer has the wrong text is left as it is.
struct Erratum {
  llvm::StringRef header;
  llvm::StringRef wrong;
  /// As long as `wrong`, so that the file's size and every location in it stay true.
  llvm::StringRef right;
};

constexpr Erratum errata[] = {
    // `_mm_mask_minmax_ph` ignores its mask.
    {"avx10_2minmaxintrin.h", "(__v8hf)(__m128h)(W), (__mmask16)-1",
     "(__v8hf)(__m128h)(W), (__mmask8)(U)"},
    // `_mm512_minmax_pbh` takes its first operand twice.
    {"avx10_2_512minmaxintrin.h", "(__v32bf)(__m512bh)(A), (int)(C)",
     "(__v32bf)(__m512bh)(B), (int)(C)"},
    // `_directstoreu_u64` and its builtin take a `long`, which has 32 bits on Windows.
    {"movdirintrin.h",
     "_directstoreu_u64 (void *__dst, unsigned long __value)\n{\n"
     "  __builtin_ia32_directstore_u64((unsigned long *)__dst, __value);",
     "_directstoreu_u64(void*__d,__UINT64_TYPE__ __v)\n{\n"
     " __asm volatile(\"movdiri {%1,%0|%0,%1}\":\"=m\"(*(char(*)[8])__d):\"r\"(__v));"},
};

class CorrectedFile final : public llvm::vfs::File {
public:
  CorrectedFile(std::unique_ptr<File> file, const Erratum &erratum)
      : file_(std::move(file)), erratum_(erratum) {}

  llvm::ErrorOr<llvm::vfs::Status> status() override { return file_->status(); }
  llvm::ErrorOr<std::string> getName() override { return file_->getName(); }
  std::error_code close() override { return file_->close(); }

  llvm::ErrorOr<std::unique_ptr<llvm::MemoryBuffer>>
  getBuffer(const llvm::Twine &name, int64_t size, bool needsNull, bool isVolatile) override {
    auto buffer = file_->getBuffer(name, size, needsNull, isVolatile);
    const size_t place = buffer ? (*buffer)->getBuffer().find(erratum_.wrong) : std::string::npos;
    if (place == std::string::npos)
      return buffer;
    check(erratum_.wrong.size() == erratum_.right.size(), "a correction keeps a header's size");
    std::string text = (*buffer)->getBuffer().str();
    return llvm::MemoryBuffer::getMemBufferCopy(
        text.replace(place, erratum_.wrong.size(), erratum_.right), name);
  }

private:
  std::unique_ptr<File> file_;
  const Erratum &erratum_;
};

class CorrectingFileSystem final : public llvm::vfs::ProxyFileSystem {
public:
  using ProxyFileSystem::ProxyFileSystem;

  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
  openFileForRead(const llvm::Twine &path) override {
    auto file = ProxyFileSystem::openFileForRead(path);
    llvm::SmallString<256> storage;
    const llvm::StringRef name = llvm::sys::path::filename(path.toStringRef(storage));
    for (const Erratum &erratum : errata)
      if (file && name == erratum.header)
        *file = std::make_unique<CorrectedFile>(std::move(*file), erratum);
    return file;
  }
};

} // namespace

llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>
withHeaderErrata(llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> files) {
  return llvm::makeIntrusiveRefCnt<CorrectingFileSystem>(std::move(files));
}

} // namespace tenon::tool
