'use strict';
const { Cart } = require('../../src/cart.js');

describe('a cart', () => {
  let cart;

  beforeEach(() => {
    cart = new Cart();
  });

  test('costs nothing when empty', () => {
    expect(cart.total()).toBe(0);
  });

  test('adds up its lines', () => {
    cart.add('pen', 150, 2);
    cart.add('pad', 320);
    expect(cart.subtotal()).toBe(620);
  });

  test('merges lines of one product', () => {
    cart.add('pen', 150, 2);
    cart.add('pen', 150, 3);
    expect(cart.subtotal()).toBe(750);
  });

  test('forgets a removed product', () => {
    cart.add('pen', 150);
    cart.add('pad', 320);
    cart.remove('pen');
    expect(cart.subtotal()).toBe(320);
  });

  test('refuses a quantity of zero', () => {
    expect(() => cart.add('pen', 150, 0)).toThrow(RangeError);
  });

  test('charges nine items in full', () => {
    cart.add('pen', 150, 9);
    expect(cart.subtotal()).toBe(1350);
  });

  test('takes 10% off ten items', () => {
    cart.add('pen', 150, 10);
    expect(cart.subtotal()).toBe(1350);
  });

  test('takes 10% off forty-nine items', () => {
    cart.add('clip', 20, 49);
    expect(cart.subtotal()).toBe(882);
  });

  test('takes 20% off fifty items', () => {
    cart.add('clip', 20, 50);
    expect(cart.subtotal()).toBe(800);
  });

  test('takes 20% off a hundred items', () => {
    cart.add('clip', 20, 100);
    expect(cart.subtotal()).toBe(1600);
  });

  test('ships for free from 50.00', () => {
    cart.add('lamp', 5000);
    expect(cart.total()).toBe(5000);
  });

  test('takes a percentage coupon off the goods', () => {
    cart.add('book', 2000);
    cart.redeem('spring');
    expect(cart.total()).toBe(2195);
  });

  test('never takes a coupon off the shipping', () => {
    cart.add('pad', 320);
    cart.redeem('WELCOME');
    expect(cart.total()).toBe(495);
  });

  test('refuses an unknown coupon', () => {
    expect(() => cart.redeem('FREE')).toThrow(/Unknown coupon/);
  });
});
