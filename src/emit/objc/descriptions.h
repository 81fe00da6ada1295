// Objective-C classes, categories and protocols, as a front end describes them.
#pragma once

#include "llvm/IR/Constant.h"

#include <string>
#include <vector>

namespace tenon::emit::objc {

struct Selector {
  std::string name;
  /// The method's type encoding, such as "v16@0:8". Empty if it is not known.
  std::string types = {};
};

struct Method {
  Selector selector;
  /// Takes the receiver and the selector first. Null in a protocol.
  llvm::Constant *implementation = nullptr;
};

struct Ivar {
  std::string name;
  std::string type;
  /// In bytes, from the start of the object.
  uint32_t offset = 0;
};

struct Property {
  std::string name;
  /// From the lowest bit: readonly, getter, assign, readwrite, retain, copy, nonatomic, setter,
  /// atomic, weak, strong, unsafe_unretained.
  uint16_t attributes = 0;
  bool isSynthesized = false;
  bool isDynamic = false;
  /// A name is empty if there is no such accessor.
  Selector getter = {};
  Selector setter = {};
};

struct Members {
  std::vector<Method> instanceMethods;
  std::vector<Method> classMethods;
  std::vector<Property> properties;
};

struct Protocol {
  std::string name;
  /// Results of Runtime::defineProtocol.
  std::vector<llvm::Constant *> protocols = {};
  Members required = {};
  Members optional = {};
};

struct Class {
  std::string name;
  /// Empty for a root class.
  std::string superclass = {};
  /// In bytes, with the superclasses' variables.
  uint64_t instanceSize = 0;
  std::vector<Ivar> ivars = {};
  std::vector<llvm::Constant *> protocols = {};
  Members members = {};
};

struct Category {
  std::string className;
  std::string name;
  std::vector<llvm::Constant *> protocols = {};
  Members members = {};
};

/// The method in which a message is sent to `super`.
struct Sender {
  llvm::StringRef className;
  llvm::StringRef superclassName;
  bool isClassMethod = false;
  /// The method is in a category, or is +load, which runs before classes are linked together.
  bool mustLookUpSuperclass = false;
};

} // namespace tenon::emit::objc
