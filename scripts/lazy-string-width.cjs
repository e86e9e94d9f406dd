// Stands in for string-width in the bundle. Loading its Unicode tables takes longer than starting
// Node.js, and plain ASCII needs none of them.
module.exports = function stringWidth(/** @type {string} */ text) {
  return /^[\x20-\x7e]*$/.test(text) ? text.length : require('string-width').default(text);
};
