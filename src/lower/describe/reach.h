// What a program that includes the selection can come to depend on.
//
// A program may name whatever is public, and whatever is protected in a class that it can derive
// from. It also compiles the library's inline code, and so depends on all that this reaches:
// private fields, private methods, and their types. A class whose table it builds needs every
// overrider. The rest is the library's alone, and may change.
//
//   public API ──► types ──► their public members ──► inline bodies ──► private members ──► ...
//
// A template is read as it is written. It may use any member whose name it mentions, of its own
// class and of those that befriend it.
#pragma once

#include "lower/describe/header_files.h"
#include "lower/describe/knowledge.h"

#include "clang/AST/DeclCXX.h"
#include "llvm/ADT/SetVector.h"

namespace tenon::lower {

class Reach {
public:
  Reach(clang::Sema &sema, HeaderFiles &files, TypeKnowledge &knowledge)
      : sema_(sema), files_(files), knowledge_(knowledge) {}

  void spreadFrom(llvm::ArrayRef<const clang::NamedDecl *> selected);

  /// All that is reached, but for fields.
  llvm::ArrayRef<const clang::NamedDecl *> declarations() const { return reached_.getArrayRef(); }
  bool isUsed(const clang::NamedDecl *decl) const;
  bool isUsed(const clang::CXXBaseSpecifier &base) const;
  described::RecordUses usesOf(const clang::RecordDecl *record) const;
  /// Whether programs may depend on an instantiation of this class template that is not described.
  bool hasUnseenInstances(const clang::CXXRecordDecl *pattern) const;

  /// Whether templates name it only where they ask for a type, as they do `declval`.
  bool isOnlyProbed(const clang::NamedDecl *decl) const;

  // For the reader of inline code.
  void use(const clang::NamedDecl *decl);
  void use(clang::QualType type);
  void use(const clang::CXXBaseSpecifier &base) { usedBases_.insert(&base); }
  void useByName(clang::DeclarationName name) { mentionedNames_.insert(name); }
  void noteMention(clang::DeclarationName name, bool isEvaluated) {
    isEvaluated_[name] |= isEvaluated;
  }
  /// Code takes the size of an object of this type.
  void useSizeOf(clang::QualType type);
  /// Code makes or ends an object of this type.
  void useObject(clang::QualType type);

private:
  struct ClassState {
    described::RecordUses uses = {false, false, false, false};
    /// Programs can derive from it, or from a class that passes its protected members on.
    bool offersProtected = false;
    /// A friend's code is not in the headers, and may be a program's.
    bool hasOutsideFriend = false;
  };

  void expand(const clang::NamedDecl *decl);
  void expandTag(const clang::TagDecl *tag);
  void expandRecord(const clang::RecordDecl *record);
  void readPattern(const clang::CXXRecordDecl *pattern);
  void expandClass(const clang::CXXRecordDecl *record);
  void expandFunction(const clang::FunctionDecl *function);
  void expandSpecialMember(const clang::CXXMethodDecl *method);
  void expandVariable(const clang::VarDecl *variable);
  void expandObjectiveC(const clang::NamedDecl *decl);

  bool isNameable(const clang::Decl *decl);
  bool isAccessible(const clang::Decl *member);
  bool isOutsideFriend(const clang::FriendDecl *friendship);
  bool isDerivable(const clang::CXXRecordDecl *record);
  void useAccessibleMembers(const clang::CXXRecordDecl *record);
  void offerProtectedMembers(const clang::CXXRecordDecl *record);
  void useAllFields(const clang::RecordDecl *record);
  void useStepOfParts(const clang::CXXRecordDecl *record, described::Lifetime::Step step);
  void useTables(const clang::CXXRecordDecl *record);
  bool isOpenToTemplates(const clang::CXXRecordDecl *record) const;
  void useMembersThatTemplatesMay(const clang::CXXRecordDecl *record);
  ClassState &stateOf(const clang::RecordDecl *record);

  clang::Sema &sema_;
  HeaderFiles &files_;
  TypeKnowledge &knowledge_;
  llvm::SetVector<const clang::NamedDecl *> reached_;
  /// For each of those, how many instantiations that the headers never asked for led to it.
  std::vector<uint8_t> depths_;
  uint8_t depth_ = 0;
  size_t expanded_ = 0;
  llvm::DenseSet<const clang::Type *> usedTypes_;
  llvm::DenseSet<const clang::FieldDecl *> usedFields_;
  llvm::DenseSet<const clang::CXXBaseSpecifier *> usedBases_;
  llvm::DenseSet<clang::DeclarationName> mentionedNames_;
  llvm::DenseMap<clang::DeclarationName, bool> isEvaluated_;
  /// The templates whose code has been read, and the classes around them.
  llvm::DenseSet<const clang::Decl *> genericScopes_;
  llvm::DenseSet<const clang::Decl *> unseenInstances_;
  std::unordered_map<const clang::Decl *, ClassState> states_;
};

/// Tells `reach` of all that the code refers to.
void readUses(Reach &reach, const clang::Stmt *code);
void readUses(Reach &reach, const clang::CXXCtorInitializer *initializer);
/// The same for a type that depends on template parameters.
void readUses(Reach &reach, clang::QualType dependent);

} // namespace tenon::lower
