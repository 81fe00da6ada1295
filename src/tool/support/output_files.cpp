// Output files that appear whole or not at all.
#include "tool/support/output_files.h"

#include "tool/support/file_roles.h"
#include "tool/support/pending_output.h"

#include "llvm/Support/VirtualOutputBackends.h"
#include "llvm/Support/VirtualOutputError.h"

namespace tenon::tool {
namespace {

class LateOutputFile final : public llvm::vfs::OutputFileImpl, llvm::raw_pwrite_stream {
public:
  LateOutputFile(llvm::StringRef path, llvm::vfs::OutputConfig config)
      : name_(path), path_(path), pending_(path_),
        config_(config.setNoAtomicWrite().setNoDiscardOnSignal()) {}

  llvm::raw_pwrite_stream &getOS() override { return *this; }

  llvm::Error keep() override {
    flush();
    if (open())
      failure_ = llvm::errorToErrorCode(file_.keep());
    return failure_ ? llvm::vfs::convertToOutputError(name_, failure_) : pending_.keep();
  }

  llvm::Error discard() override {
    isDiscarded_ = true;
    flush();
    if (file_) // This only closes it.
      llvm::consumeError(file_.keep());
    pending_.discard();
    return llvm::Error::success();
  }

private:
  bool open() {
    if (file_ || failure_ || isDiscarded_)
      return file_.isOpen();
    auto disk = llvm::makeIntrusiveRefCnt<llvm::vfs::OnDiskOutputBackend>();
    failure_ = llvm::errorToErrorCode(disk->createFile(path_, config_).moveInto(file_));
    return !failure_;
  }
  void write_impl(const char *bytes, size_t size) override {
    if (open())
      file_.getOS().write(bytes, size);
    position_ += size;
  }
  void pwrite_impl(const char *bytes, size_t size, uint64_t offset) override {
    flush();
    if (open())
      file_.getOS().pwrite(bytes, size, offset);
  }
  uint64_t current_pos() const override { return position_; }

  std::string name_;
  std::string path_;
  PendingOutput pending_;
  llvm::vfs::OutputConfig config_;
  llvm::vfs::OutputFile file_;
  std::error_code failure_;
  uint64_t position_ = 0;
  bool isDiscarded_ = false;
};

class LateOutputBackend final : public llvm::vfs::OutputBackend {
  llvm::IntrusiveRefCntPtr<OutputBackend> cloneImpl() const override { return makeOutputBackend(); }
  llvm::Expected<std::unique_ptr<llvm::vfs::OutputFileImpl>>
  createFileImpl(llvm::StringRef path, std::optional<llvm::vfs::OutputConfig> config) override {
    return std::make_unique<LateOutputFile>(
        path, config.value_or(llvm::vfs::OutputConfig().setNoImplyCreateDirectories()));
  }
};

} // namespace

llvm::IntrusiveRefCntPtr<llvm::vfs::OutputBackend> makeOutputBackend() {
  return llvm::makeIntrusiveRefCnt<LateOutputBackend>();
}

llvm::Error tryToWriteWholeFile(llvm::StringRef path,
                                llvm::function_ref<llvm::Error(llvm::raw_ostream &)> write) {
  if (llvm::Error error = claimOutput(path))
    return error;
  llvm::outs().flush();
  LateOutputFile file(path, llvm::vfs::OutputConfig().setNoImplyCreateDirectories());
  if (llvm::Error error = write(file.getOS()))
    return llvm::joinErrors(std::move(error), file.discard());
  return file.keep();
}

llvm::Error writeWholeFile(llvm::StringRef path,
                           llvm::function_ref<void(llvm::raw_ostream &)> write) {
  return tryToWriteWholeFile(path, [&](llvm::raw_ostream &out) {
    write(out);
    return llvm::Error::success();
  });
}

llvm::Error writeWholeFile(llvm::StringRef path, llvm::StringRef contents) {
  return writeWholeFile(path, [&](llvm::raw_ostream &out) { out << contents; });
}

} // namespace tenon::tool
