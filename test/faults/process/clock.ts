const RealDate = Date
const realNow = Date.now
let skew = 0

/** Sets this process's clock ahead, or back. Timers are not affected, as on a real machine. */
export function setSkew(milliseconds: number): void {
  skew = milliseconds
}

RealDate.now = () => realNow() + skew
globalThis.Date = RealDate.prototype.constructor = new Proxy(RealDate, {
  construct: (target, given, subclass) =>
    Reflect.construct(target, given.length > 0 ? given : [RealDate.now()], subclass),
})
