// Parsing a translation unit in order to describe its binary interface.
#pragma once

#include "compare/description.h"

#include "clang/Frontend/FrontendAction.h"

namespace tenon::lower {

/// What to describe. Without names it is the declarations of the main file.
struct Selection {
  /// Each is looked for in every file, with or without its namespaces.
  std::vector<std::string> classes;
  std::vector<std::string> functions;
  /// Files and directories whose declarations count as the main file's, by their real paths.
  std::vector<std::string> paths;
  /// Files below those that do not.
  std::vector<std::string> excludedPaths;
  bool includesAllFiles = false;
  described::Revision revision = described::Revision::Layouts;
};

class DescribeAction : public clang::ASTFrontendAction {
public:
  explicit DescribeAction(const Selection &selection);
  ~DescribeAction() override;

  /// The selection and all that it refers to. It is unset after errors in the source.
  std::optional<described::Description> description;

protected:
  void ExecuteAction() override;

private:
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance &compiler,
                                                        llvm::StringRef file) override;

  const Selection &selection_;
  std::unique_ptr<class HeaderFiles> files_;
};

} // namespace tenon::lower
