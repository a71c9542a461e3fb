// Makes an ES module of the Basis Universal transcoder that three.js ships, with its WebAssembly inside it. As shipped it
// is a plain script that asks for Node's modules and builds functions from text, which a Content-Security-Policy refuses.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname } from 'node:path'

const NOTICE = `/*! Holds the transcoder of Basis Universal, changed into an ES module that evaluates no text. Copyright Binomial LLC.
 * Licensed under the Apache License, Version 2.0: https://www.apache.org/licenses/LICENSE-2.0 */`

/** Calls a C++ function from JavaScript. The variables are those of Emscripten's `craftInvokerFunction`. */
const CALL_CPP = /* js */ `
var invokerFn = function (...given) {
  var destructors = needsDestructorStack ? [] : null;
  var types = argTypes.slice(isClassMethodFunc ? 1 : 2);
  var values = isClassMethodFunc ? [this, ...given] : given;
  var wired = types.map((type, i) => type.toWireType(destructors, values[i]));
  var result = cppInvokerFunc(cppTargetFunc, ...wired);
  if (destructors) runDestructors(destructors);
  else types.forEach((type, i) => type.destructorFunction?.(wired[i]));
  if (returns) return argTypes[0].fromWireType(result);
};`

/** Calls a JavaScript function from C++. The variables are those of `__emval_get_method_caller`, whose kind 1 is `new`. */
const CALL_JS = /* js */ `
var invokerFunction = function (object, callee, destructors, pointer) {
  var values = types.map((type) => {
    pointer += type.argPackAdvance;
    return type.readValueFromPointer(pointer - type.argPackAdvance);
  });
  var result = kind === 1 ? new callee(...values) : callee.apply(object, values);
  if (!retType.isVoid) return emval_returnValue(retType, destructors, result);
};`

/** @type {[RegExp, string][]} */
const CHANGES = [
  [/var _scriptName = [^]*?\|\|= __filename;/, ''],
  [/var ENVIRONMENT_IS_WEB=.*?(?=var moduleOverrides)/, ''],
  // It is handed its WebAssembly, so it looks for no file.
  [/if\(ENVIRONMENT_IS_NODE\)\{var fs=.*?(?=var out=)/, ''],
  [/function newFunc\(.*?(?=function craftInvokerFunction)/, ''],
  [/var closureArgs=.*?newFunc\(Function,args\)\(\.\.\.closureArgs\);/, CALL_CPP],
  [/argCount--;var functionBody=.*?newFunc\(Function,params\)\(\.\.\.args\);/, CALL_JS],
  [/if \(typeof exports === 'object'[^]*$/, 'export default BASIS;'],
]

/**
 * Writes the module, unless it is up to date, and gives its path.
 * @param {string} path
 */
export function buildBasis(path) {
  const stem = createRequire(import.meta.url)
    .resolve('three/addons/libs/basis/basis_transcoder.js')
    .slice(0, -3)
  let code = readFileSync(`${stem}.js`, 'utf8')
  for (const [pattern, replacement] of CHANGES) {
    if (!pattern.test(code))
      throw new Error(`three's Basis transcoder no longer has ${pattern}. Update build-basis.mjs.`)
    code = code.replace(pattern, replacement)
  }
  const text = `${NOTICE}${code}\nexport const wasmBase64 = '${readFileSync(`${stem}.wasm`, 'base64')}';\n`
  mkdirSync(dirname(path), { recursive: true })
  if (!existsSync(path) || readFileSync(path, 'utf8') !== text) writeFileSync(path, text)
  return path
}
