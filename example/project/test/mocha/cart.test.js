'use strict';
const assert = require('node:assert/strict');
const { Cart } = require('../../src/cart.js');

describe('a cart', () => {
  let cart;

  beforeEach(() => {
    cart = new Cart();
  });

  it('costs nothing when empty', () => {
    assert.equal(cart.total(), 0);
  });

  it('adds up its lines', () => {
    cart.add('pen', 150, 2);
    cart.add('pad', 320);
    assert.equal(cart.subtotal(), 620);
  });

  it('merges lines of one product', () => {
    cart.add('pen', 150, 2);
    cart.add('pen', 150, 3);
    assert.equal(cart.subtotal(), 750);
  });

  it('forgets a removed product', () => {
    cart.add('pen', 150);
    cart.add('pad', 320);
    cart.remove('pen');
    assert.equal(cart.subtotal(), 320);
  });

  it('refuses a quantity of zero', () => {
    assert.throws(() => cart.add('pen', 150, 0), RangeError);
  });

  it('charges nine items in full', () => {
    cart.add('pen', 150, 9);
    assert.equal(cart.subtotal(), 1350);
  });

  it('takes 10% off ten items', () => {
    cart.add('pen', 150, 10);
    assert.equal(cart.subtotal(), 1350);
  });

  it('takes 10% off forty-nine items', () => {
    cart.add('clip', 20, 49);
    assert.equal(cart.subtotal(), 882);
  });

  it('takes 20% off fifty items', () => {
    cart.add('clip', 20, 50);
    assert.equal(cart.subtotal(), 800);
  });

  it('takes 20% off a hundred items', () => {
    cart.add('clip', 20, 100);
    assert.equal(cart.subtotal(), 1600);
  });

  it('ships for free from 50.00', () => {
    cart.add('lamp', 5000);
    assert.equal(cart.total(), 5000);
  });

  it('takes a percentage coupon off the goods', () => {
    cart.add('book', 2000);
    cart.redeem('spring');
    assert.equal(cart.total(), 2195);
  });

  it('never takes a coupon off the shipping', () => {
    cart.add('pad', 320);
    cart.redeem('WELCOME');
    assert.equal(cart.total(), 495);
  });

  it('refuses an unknown coupon', () => {
    assert.throws(() => cart.redeem('FREE'), /Unknown coupon/);
  });
});
