; A block whose address is taken, but that nothing reaches, has an address and no code.
;
; RUN: %cc -w -Rpass=baseline -fno-caret-diagnostics %s -o %t 2>&1 | grep 'compiled this file'
; RUN: %t

@label = global ptr blockaddress(@main, %dead)

declare void @undefined(i32)

define i32 @main() {
  %address = load ptr, ptr @label
  %isNull = icmp eq ptr %address, null
  %status = zext i1 %isNull to i32
  ret i32 %status
dead:
  %endless = add i32 %endless, 1
  call void @undefined(i32 %endless)
  ret i32 %endless
}
