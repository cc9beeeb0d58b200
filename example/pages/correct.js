// Splits a list into pages of `size` items. The last page may be shorter.
function paginate(items, size) {
  var pages = [];
  var count = Math.ceil(items.length / size);
  for (var page = 0; page < count; page++) {
    pages.push(items.slice(page * size, (page + 1) * size));
  }
  return pages;
}

module.exports = paginate;
