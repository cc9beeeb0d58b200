// A shopping cart. Amounts are in cents.
'use strict';
const { bulkDiscount, couponDiscount, findCoupon } = require('./discounts.js');

const SHIPPING = 495;
const FREE_SHIPPING_FROM = 5000;

class Cart {
  constructor() {
    this.lines = new Map();
    this.coupon = null;
  }

  add(name, price, quantity = 1) {
    if (quantity < 1) {
      throw new RangeError('The quantity must be at least 1');
    }
    const earlier = this.lines.get(name)?.quantity ?? 0;
    this.lines.set(name, { price, quantity: earlier + quantity });
  }

  remove(name) {
    this.lines.delete(name);
  }

  redeem(code) {
    this.coupon = findCoupon(code);
  }

  subtotal() {
    let sum = 0;
    for (const { price, quantity } of this.lines.values()) {
      sum += price * quantity - bulkDiscount(price, quantity);
    }
    return sum;
  }

  shipping() {
    if (this.lines.size === 0 || this.subtotal() >= FREE_SHIPPING_FROM) {
      return 0;
    }
    return SHIPPING;
  }

  total() {
    const subtotal = this.subtotal();
    const discount = this.coupon ? couponDiscount(this.coupon, subtotal) : 0;
    return subtotal - discount + this.shipping();
  }
}

module.exports = { Cart };
